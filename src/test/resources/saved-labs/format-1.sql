--lab format 1
--lab saved-by ${project.version}
--lab clock 2027-03-01T09:00:00
--lab seed 1
--lab small-log on
CREATE DATABASE CdcLabSample;
ALTER DATABASE CdcLabSample SET RECOVERY SIMPLE;
GO
--lab small-log off
USE CdcLabSample;
CREATE TABLE dbo.Orders (
    Id     int           NOT NULL CONSTRAINT PK_Orders PRIMARY KEY,
    Item   nvarchar(30)  NOT NULL,
    Status varchar(10)   NOT NULL,
    Total  decimal(8, 2) NOT NULL
);
INSERT dbo.Orders VALUES
    (1, N'Kettle', 'paid', 42.00),
    (2, N'Lamp', 'paid', 18.50),
    (3, N'Chair', 'paid', 77.25),
    (7, N'Pen', 'new', 5.00);
GO
EXEC sys.sp_cdc_enable_db;
EXEC sys.sp_cdc_enable_table @source_schema = N'dbo', @source_name = N'Orders', @role_name = NULL;
GO
INSERT dbo.Orders VALUES (4, N'Mug', 'new', 9.99);
GO
INSERT dbo.Orders VALUES (5, N'Desk', 'new', 130.00);
GO
INSERT dbo.Orders VALUES (6, N'Rug', 'new', 64.10);
GO
DELETE dbo.Orders WHERE Id = 7;
GO
-- With the job stopped, capture moves only by hand.
EXEC sys.sp_cdc_stop_job @job_type = N'capture';
CHECKPOINT;
GO
--lab step
--lab pace 8s
--lab seed 7
UPDATE dbo.Orders SET Status = 'shipped' WHERE Id = 2;
GO
--lab step 2 in [CdcLabSample]
--lab step transaction
DECLARE @id int = 3;
--lab next
DELETE dbo.Orders WHERE Id = @id;
GO
UPDATE dbo.Orders SET Total += 1 WHERE Id = 1;
GO 3
--lab connection B
BEGIN TRANSACTION;
DELETE CdcLabSample.dbo.Orders;
GO
--lab crash
--lab agent stop
--lab agent start
--lab connection A
USE CdcLabSample;
CREATE TABLE dbo.[Two
lines] (Id int PRIMARY KEY);
GO
--lab consumer start net every 30s on [dbo_Orders]
--lab consumer pause
--lab consumer poll
--lab consumer reload
--lab consumer resume
--lab command "workload start rate 6/m mix 1:0:0 on [Two\nlines]"
--lab wait 1m
--lab workload stop
--lab workload start rate 30/m mix 30:50:20 on [Orders]
--lab workload stop on [Orders]
--lab clock 2027-03-01T10:00:00
WHILE 1 = 1 UPDATE dbo.Orders SET Total += 10 WHERE Id = 4;
GO
--lab stop-after 5
--lab connection Toolbar
--lab text "USE [CdcLabSample];\n"
--lab text "UPDATE dbo.Orders SET Item = N'Th\u00E9\r\n"
--lab text "\u8336' WHERE Id = 5;\n"
--lab text "USE master;\n"
GO
--lab connection A
--lab until 2027-03-01T10:05:00
--lab milestone
--lab consumer stop
--lab future after 39
--| TRUNCATE TABLE dbo.Orders;
--| GO
--lab future after 39
--| DELETE dbo.Orders WHERE Id = 6;
--| GO
--| --lab text "PRINT 'never closed\n"
--| GO
--lab future after 40 of 2
--| CHECKPOINT;
--| GO
--lab editor A
--| -- Not run yet.
--| DROP TABLE dbo.Orders;
--| GO
--| --lab crash
--|
--lab editor B
--|"SELECT '\f$(x)"
--lab digest 3a041c82d422434b
